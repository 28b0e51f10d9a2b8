// The loops over pixels that editor/pillow.py needs. Each takes bytes, and returns new ones.

function made(length, byteAt) {
  const bytes = new Uint8ClampedArray(length);
  for (let index = 0; index < length; index++) bytes[index] = byteAt(index);
  return bytes;
}

// The mean of a run of pixels around each, along the rows or the columns. The radius need not be whole.
function boxBlurred(from, count, step, starts, radius) {
  const [to, whole] = [new Uint8ClampedArray(from.length), Math.floor(radius)];
  const share = radius - whole;
  for (const start of starts) {
    const at = (index) => from[start + step * Math.max(0, Math.min(count - 1, index))];
    let sum = 0;
    for (let index = -whole; index <= whole; index++) sum += at(index);
    for (let index = 0; index < count; index++) {
      const next = at(index + whole + 1);
      to[start + step * index] = (sum + share * (at(index - whole - 1) + next)) / (2 * radius + 1);
      sum += next - at(index - whole);
    }
  }
  return to;
}

const pixelLoops = {
  difference: (a, b) => made(a.length, (i) => Math.abs(a[i] - b[i])),
  lighter: (a, b) => made(a.length, (i) => Math.max(a[i], b[i])),
  darker: (a, b) => made(a.length, (i) => Math.min(a[i], b[i])),
  subtract: (a, b) => made(a.length, (i) => a[i] - b[i]),
  blend: (a, b, share) => made(a.length, (i) => a[i] + share * (b[i] - a[i])),
  masked: (a, b, mask) => made(a.length, (i) => a[i] + (mask[Math.floor((i * mask.length) / a.length)] / 255) * (b[i] - a[i])),
  greys: (a) => made(a.length / 3, (i) => 0.299 * a[3 * i] + 0.587 * a[3 * i + 1] + 0.114 * a[3 * i + 2]),
  threefold: (a) => made(a.length * 3, (i) => a[Math.floor(i / 3)]),
  // Three box blurs, whose variances add up to that of the Gaussian.
  blurred(bytes, width, bands, sigma) {
    const [variance, row] = [sigma ** 2 / 3, width * bands];
    const whole = Math.floor((Math.sqrt(12 * variance + 1) - 1) / 2);
    const radius = whole + ((2 * whole + 1) * (whole * (whole + 1) - 3 * variance)) / (6 * (variance - (whole + 1) ** 2));
    const height = bytes.length / row;
    const rows = Array.from({ length: height * bands }, (_, i) => Math.floor(i / bands) * row + (i % bands));
    const columns = Array.from({ length: row }, (_, i) => i);
    for (let pass = 0; pass < 3; pass++) bytes = boxBlurred(bytes, width, bands, rows, radius);
    for (let pass = 0; pass < 3; pass++) bytes = boxBlurred(bytes, height, row, columns, radius);
    return bytes;
  },
};

Object.assign(page, {
  pixelwise: (how, ...values) => pixelLoops[how](...values.map((value) => value.toJs?.() ?? value)),
  colours(number, width, height) {
    const from = sheetOf(number, width, height, 0, 0, width, height).getImageData(0, 0, width, height).data;
    const to = new Uint8Array(3 * width * height);
    for (let index = 0, at = 0; index < from.length; index += 4) {
      to[at++] = from[index];
      to[at++] = from[index + 1];
      to[at++] = from[index + 2];
    }
    return to;
  },
});
