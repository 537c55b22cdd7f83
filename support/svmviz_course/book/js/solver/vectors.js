// Arithmetic on arrays of numbers.
export function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const norm = (values) => Math.sqrt(dot(values, values));
export const times = (a, b) => a.map((value, i) => value * b[i]);
export const clip = (value, low, high) => Math.min(Math.max(value, low), high);

// Vectors with the same span that are orthonormal on the entries that `weights` marks with a 1.
// One that the others give there, up to rounding, adds none.
export function orthonormal(vectors, weights) {
  const axes = [];
  for (const vector of vectors) {
    const rest = without(vector, axes, weights);
    const size = norm(times(rest, weights));
    if (size > 1e-10 * norm(vector)) axes.push(rest.map((value) => value / size));
  }
  return axes;
}

// What is left of a vector without its parts along such axes. A second pass removes rounding.
export function without(vector, axes, weights) {
  let rest = vector;
  for (const axis of [...axes, ...axes]) {
    const part = dot(times(rest, weights), axis);
    rest = rest.map((value, i) => value - part * axis[i]);
  }
  return rest;
}
