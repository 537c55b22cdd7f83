// A scene as Python that makes the same fit with svmviz.

function pythonArray(items, perLine) {
  const lines = [];
  for (let first = 0; first < items.length; first += perLine)
    lines.push(`    ${items.slice(first, first + perLine).join(", ")},\n`);
  return `np.array([\n${lines.join("")}])`;
}

export function pythonFor({ X, y, kernel, hard, C, gamma, degree }) {
  const given = ["X", "y"];
  if (!hard) given.push(`C=${C}`);
  if (kernel === "rbf") given.push(`kernel=svmviz.kernels.rbf(${gamma})`);
  if (kernel === "polynomial") given.push(`kernel=svmviz.kernels.polynomial(${degree})`);
  return `import numpy as np
import svmviz

X = ${pythonArray(X.map((point) => `[${point.join(", ")}]`), 4)}
y = ${pythonArray(y, 16)}

fit = svmviz.${hard ? "hard" : "soft"}_margin(${given.join(", ")})
svmviz.plot(fit)
`;
}
