"use strict";

function halfToFloat(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The shortest decimal that reads back as the same 32-bit float. */
function floatText(value) {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return value.toPrecision(9).replace("Infinity", "Inf");
}

/** An image's exact values. They are kept apart from its canvas, which would round and premultiply them. */
class Picture {
  static async load(element) {
    const text = atob(element.textContent);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Picture(element.dataset, await new Response(stream).arrayBuffer());
  }

  constructor({ label, format, size }, buffer) {
    this.label = label;
    [this.width, this.height] = size.split(",").map(Number);
    this.isFloat = format.endsWith("f");
    this.one = { rgba8: 255, rgba16: 65535 }[format] ?? 1;
    this.canvas = Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });

    // Each byte is a step from the one in the row before. Each plane holds 32 bits of a pixel.
    const bytes = new Uint8Array(buffer);
    for (let row = 4 * this.width, i = row; i < bytes.length; i++) bytes[i] += bytes[i - row];
    const plane = this.width * this.height;
    const shorts = new Uint16Array(buffer);
    const floats = new Float32Array(buffer);
    const short = (i, c) => shorts[2 * (i + (c >> 1) * plane) + (c & 1)];
    const halves = format === "rgba16f" && Float32Array.from({ length: 65536 }, (_, i) => halfToFloat(i));
    this.sample = {
      rgba8: (i, c) => bytes[4 * i + c],
      rgba16: short,
      rgba16f: (i, c) => halves[short(i, c)],
      rgba32f: (i, c) => floats[i + c * plane],
    }[format];
  }

  /** Codes or floats; null outside the image. */
  values(x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return null;
    return [0, 1, 2, 3].map((c) => this.sample(y * this.width + x, c));
  }

  /** The canvas for `channels` (RGB, RGBA, R, G, B or A), brightened by `stops`. NaN and infinity are magenta. */
  painted(channels, stops) {
    const look = `${channels} ${stops}`;
    if (look === this.look) return this.canvas;
    this.look = look;
    const sources = channels.length > 1 ? [0, 1, 2] : Array(3).fill("RGBA".indexOf(channels));
    const gain = (255 / this.one) * 2 ** stops;
    const image = new ImageData(this.width, this.height);
    const data = image.data;
    for (let i = 0; i < this.width * this.height; i++) {
      let sum = 0;
      for (let c = 0; c < 3; c++) sum += data[4 * i + c] = this.sample(i, sources[c]) * gain;
      data[4 * i + 3] = channels === "RGBA" ? (this.sample(i, 3) * 255) / this.one : 255;
      if (!Number.isFinite(sum)) data.set([255, 0, 255, 255], 4 * i);
    }
    this.canvas.getContext("2d").putImageData(image, 0, 0);
    return this.canvas;
  }
}
