"""The two ways in which valid data can have no answer."""

from typing import Any

import numpy as np

from svmviz_tables.inputs import Dataset, frozen


class NotSeparableError(ValueError):
    """No line separates the classes, because `witness` lies in both of their convex hulls.

    `weights` has one entry per point. In each class they sum to 1, and average to the witness.
    With a kernel the hulls are in its feature space, and `witness` is None.
    """

    def __init__(self, data: Dataset, witness: np.ndarray | None, weights: np.ndarray) -> None:
        how = "separable with this kernel" if witness is None else "linearly separable"
        super().__init__(
            f"The classes are not {how}: their convex hulls touch or overlap, so the "
            "hard margin has no solution. Allow slack with soft_margin(X, y, C)."
        )
        self.X, self.y = data.X, data.y
        self.classes, self.features, self.index = data.classes, data.features, data.index
        self.witness: Any = None if witness is None else frozen(witness)
        self.weights = frozen(weights)

    def __reduce__(self) -> tuple[Any, ...]:
        data = Dataset(self.X, self.y, self.classes, self.features, self.index)
        return type(self), (data, self.witness, self.weights)


class UncertifiedError(ValueError):
    """The solver could not confirm that its answer is optimal, so it gives none."""

    def __init__(
        self,
        message: str = "No answer could be certified as optimal for these data. Standardise the "
        "features, choose a C nearer to 1, or use fewer points.",
    ) -> None:
        super().__init__(message)
