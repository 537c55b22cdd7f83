// The kernels of svmviz.kernels, for points [x₁, x₂]. `k` is the kernel. If it has few features,
// `features` lists them, up to a factor for each, beginning with the constant 1.
export const linear = () => ({ k: (a, b) => a[0] * b[0] + a[1] * b[1], features: monomials(1) });

export const polynomial = (degree) => ({
  k: (a, b) => (a[0] * b[0] + a[1] * b[1] + 1) ** degree,
  features: monomials(degree),
});

export const rbf = (gamma) => ({
  k: (a, b) => Math.exp(-gamma * ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)),
});

function monomials(degree) {
  const features = [];
  for (let total = 0; total <= degree; total++) {
    for (let power = 0; power <= total; power++) {
      features.push(([x1, x2]) => x1 ** power * x2 ** (total - power));
    }
  }
  return features;
}
