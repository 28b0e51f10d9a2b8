// Carries out the drawing commands of browser/*.py on canvases. Number 0 is the screen's.
// A sketch on a stage has a number below 0.

const NOTHING = -1;
const pictures = new Map(); // Each canvas and image by its number.
const surfaces = new Map(); // The canvases alone, with their state.
let density = 1; // The canvas's pixels to one of the sketch's units.
let surface, context, style, path;

const css = (colour) => `#${(((colour << 8) | (colour >>> 24)) >>> 0).toString(16).padStart(8, "0")}`;
const fontOf = (family, size) => `${size}px ${family}, sans-serif`;

function openSurface(number, canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width * density));
  canvas.height = Math.max(1, Math.round(height * density));
  const base = new DOMMatrix().scale(canvas.width / width, canvas.height / height);
  const first = { fill: 0xffffffff, stroke: 0xff000000, tint: NOTHING, weight: 1, cap: "round" };
  Object.assign(first, { join: "miter", blend: "source-over", align: "left" });
  Object.assign(first, { font: fontOf("ProcessingSans", 12), kerning: "none" });
  const opened = { width, height, base, isASketch: number <= 0, style: first, styles: [], matrices: [], clip: null };
  // Firefox refuses to give the screen's context a second time.
  opened.context = canvas.context ??= canvas.getContext("2d", { alpha: number > 0, willReadFrequently: settings.has_pixels });
  surfaces.set(number, opened);
  pictures.set(number, canvas);
  opened.context.setTransform(base);
  opened.context.save();
  opened.applied = {};
  if (number <= 0 || !surface) commands.use(number);
}

// Setting a property of a context is slow, so each is set only when its value has changed.
function apply(property, value, convert = (same) => same) {
  if (surface.applied[property] !== value) context[property] = convert((surface.applied[property] = value));
}

// A clip can be taken off only by restoring the context, which also loses all else.
function setClip(clip) {
  const matrix = context.getTransform();
  context.restore();
  context.save();
  surface.applied = {};
  surface.clip = clip;
  context.resetTransform();
  if (clip) context.clip(clip);
  context.setTransform(matrix);
}

function overEverything(paint, obeysTheClip = false) {
  const [matrix, clip] = [context.getTransform(), !obeysTheClip && surface.clip];
  if (clip) setClip(null);
  context.resetTransform();
  apply("globalCompositeOperation", "source-over");
  if (!surface.isASketch) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  paint(context.canvas.width, context.canvas.height);
  context.setTransform(matrix);
  if (clip) setClip(clip);
}

// A detailed image is shrunk once, and with care. Shrinking it in each frame would be slow or rough.
function fitted(picture) {
  const [width, height] = (picture.standsFor ?? []).map((length) => Math.round(length * density));
  if (!(width < picture.width)) return picture;
  if (picture.shrunk?.width !== width) {
    const sheet = new OffscreenCanvas(width, height).getContext("2d");
    sheet.imageSmoothingQuality = "high";
    sheet.drawImage(picture, 0, 0, width, height);
    picture.shrunk = sheet.canvas.transferToImageBitmap();
  }
  return picture.shrunk;
}

function tinted(picture, colour) {
  if ((colour & 0xffffff) === 0xffffff) return picture;
  const isFixed = picture instanceof ImageBitmap;
  if (isFixed && picture.tint?.colour === (colour & 0xffffff)) return picture.tint.canvas;
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const sheet = canvas.getContext("2d");
  sheet.drawImage(picture, 0, 0);
  const pixels = sheet.getImageData(0, 0, canvas.width, canvas.height);
  const factors = [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);
  for (let index = 0; index < pixels.data.length; index += 4) {
    for (let band = 0; band < 3; band++) pixels.data[index + band] *= factors[band];
  }
  sheet.putImageData(pixels, 0, 0);
  if (isFixed) picture.tint = { colour: colour & 0xffffff, canvas };
  return canvas;
}

function drawPicture(number, box, [u1, v1, u2, v2]) {
  const [left, top, right, bottom] = box.map(Math.trunc); // As Java2D's renderer does.
  const isTinted = style.tint !== NOTHING;
  const plain = fitted(pictures.get(number));
  const picture = isTinted ? tinted(plain, style.tint) : plain;
  const { width, height } = picture;
  apply("globalCompositeOperation", style.blend);
  if (isTinted) context.globalAlpha = (style.tint >>> 24) / 255;
  const source = [u1 * width, v1 * height, (u2 - u1) * width, (v2 - v1) * height];
  // A part that is given backwards is mirrored. The same transform undoes itself.
  const [across, down] = [u2 < u1 ? -1 : 1, v2 < v1 ? -1 : 1];
  const mirror = [across, 0, 0, down, across < 0 ? left + right : 0, down < 0 ? top + bottom : 0];
  const isMirrored = across < 0 || down < 0;
  if (isMirrored) context.transform(...mirror);
  context.drawImage(picture, ...source, left, top, right - left, bottom - top);
  if (isMirrored) context.transform(...mirror);
  if (isTinted) context.globalAlpha = 1;
}

// A part of a picture, with one pixel to each of the sketch's units.
function sheetOf(number, fullWidth, fullHeight, x, y, width, height) {
  const sheet = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  sheet.drawImage(pictures.get(number), -x, -y, fullWidth, fullHeight);
  return sheet;
}

// A canvas's bytes are red, green, blue and alpha. In a colour of Processing's, blue comes first.
function swapped(bytes, isOpaque = false) {
  for (let index = 0; index < bytes.length; index += 4) {
    const red = bytes[index];
    bytes[index] = bytes[index + 2];
    bytes[index + 2] = red;
    if (isOpaque) bytes[index + 3] = 255;
  }
  return bytes;
}

// Pixels are replaced, and not drawn over, whatever the style, the transform and the clip.
function replace(x, y, width, height, paint) {
  const [matrix, clip] = [context.getTransform(), surface.clip];
  if (clip) setClip(null);
  context.setTransform(surface.base);
  apply("globalCompositeOperation", "source-over");
  context.clearRect(x, y, width, height);
  paint(x, y, width, height);
  context.setTransform(matrix);
  if (clip) setClip(clip);
}

// Java2D moves each end of a stroke to the middle of its pixel. This gives that move.
function nudgeOf(matrix, inverse, x, y) {
  const inPixels = [matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f];
  const [dx, dy] = inPixels.map((at) => (density > 1 ? density / 2 : Math.floor(at + 1e-4) + 0.5 - at));
  return [inverse.a * dx + inverse.c * dy, inverse.b * dx + inverse.d * dy];
}

// A path is a list of steps. Each has the name of a context's method, and then its points.
// In a stroke, a curve's control points move with the ends beside them.
function trace(isAStroke) {
  const matrix = isAStroke && context.getTransform();
  const inverse = isAStroke && matrix.inverse();
  const nudge = (x, y) => (isAStroke ? nudgeOf(matrix, inverse, x, y) : [0, 0]);
  let [lastX, lastY] = [0, 0];
  context.beginPath();
  for (const [method, a, b, c, d, e, f] of path) {
    if (method === "closePath") {
      context.closePath();
      continue;
    }
    const [dx, dy] = nudge(e ?? c ?? a, f ?? d ?? b);
    if (e !== undefined) context.bezierCurveTo(a + lastX, b + lastY, c + dx, d + dy, e + dx, f + dy);
    else if (c !== undefined) context.quadraticCurveTo(a + (lastX + dx) / 2, b + (lastY + dy) / 2, c + dx, d + dy);
    else context[method](a + dx, b + dy);
    [lastX, lastY] = [dx, dy];
  }
}

// After no_fill(), Processing still writes text in the last colour that it had.
function keepTheFill() {
  if (style.fill !== NOTHING) surface.lastFill = style.fill;
}

let isPenUp = true;

// Each command takes as many values from the list as it has parameters.
const commands = {
  use(number) {
    surface = surfaces.get(number);
    ({ context, style } = surface);
  },
  forget(number) {
    surfaces.delete(number);
    pictures.delete(number);
  },
  beginFrame() {
    if (surface.clip) setClip(null);
    commands.resetMatrix();
  },
  set(name, value) {
    if (name === "fill") keepTheFill();
    style[name] = value;
  },
  font: (family, size, isKerned) => Object.assign(style, { font: fontOf(family, size), kerning: isKerned ? "normal" : "none" }),
  pushStyle: () => surface.styles.push({ ...style }),
  popStyle() {
    keepTheFill();
    style = surface.style = surface.styles.pop();
  },
  transform: (a, b, c, d, e, f) => context.transform(a, b, c, d, e, f),
  resetMatrix: () => context.setTransform(surface.base),
  pushMatrix: () => surface.matrices.push(context.getTransform()),
  popMatrix: () => context.setTransform(surface.matrices.pop()),
  clip(left, top, right, bottom) {
    const [box, clip] = [new Path2D(), new Path2D()];
    box.rect(left, top, right - left, bottom - top);
    clip.addPath(box, context.getTransform());
    setClip(clip);
  },
  noClip: () => setClip(null),

  background(colour) {
    const paint = surface.isASketch ? (colour | 0xff000000) >>> 0 : colour;
    const isSolid = paint >>> 24 === 255;
    overEverything((width, height) => {
      apply("fillStyle", paint, css);
      context.fillRect(0, 0, width, height);
    }, isSolid);
  },
  backdrop: (number) => overEverything((width, height) => context.drawImage(pictures.get(number), 0, 0, width, height)),
  image: (number, left, top, right, bottom) => drawPicture(number, [left, top, right, bottom], [0, 0, 1, 1]),
  part: (number, left, top, right, bottom, u1, v1, u2, v2) => drawPicture(number, [left, top, right, bottom], [u1, v1, u2, v2]),
  place: (number, x, y, width, height) => replace(x, y, width, height, (...box) => context.drawImage(pictures.get(number), ...box)),
  stamp(number, x, y, width, height) {
    apply("globalCompositeOperation", style.blend);
    context.drawImage(pictures.get(number), x, y, width, height);
  },
  pixel(x, y, colour) {
    replace(x, y, 1, 1, (...box) => {
      apply("fillStyle", colour, css);
      context.fillRect(...box);
    });
  },
  text(line, x, y) {
    apply("globalCompositeOperation", style.blend);
    apply("fillStyle", style.fill === NOTHING ? surface.lastFill : style.fill, css);
    apply("font", style.font);
    apply("fontKerning", style.kerning);
    apply("textAlign", style.align);
    apply("textRendering", "geometricPrecision");
    context.fillText(line, x, y);
  },

  begin() {
    [path, isPenUp] = [[], true];
  },
  lift: () => (isPenUp = true),
  lineTo(x, y) {
    path.push([isPenUp ? "moveTo" : "lineTo", x, y]);
    isPenUp = false;
  },
  quadTo: (a, b, c, d) => path.push(["quadraticCurveTo", a, b, c, d]),
  bezierTo: (a, b, c, d, e, f) => path.push(["bezierCurveTo", a, b, c, d, e, f]),
  close: () => path.at(-1)?.[0] !== "moveTo" && path.push(["closePath"]),
  arc(left, top, right, bottom, start, stop) {
    const [rx, ry] = [(right - left) / 2, (bottom - top) / 2];
    const pieces = Math.ceil((stop - start) / (Math.PI / 2) - 1e-9);
    const turn = (stop - start) / pieces;
    const reach = (4 / 3) * Math.tan(turn / 4);
    const at = (angle, along) => [
      left + rx * (1 + Math.cos(angle) - along * Math.sin(angle)),
      top + ry * (1 + Math.sin(angle) + along * Math.cos(angle)),
    ];
    commands.lineTo(...at(start, 0));
    for (let piece = 0; piece < pieces; piece++) {
      const [from, to] = [start + piece * turn, start + (piece + 1) * turn];
      commands.bezierTo(...at(from, reach), ...at(to, -reach), ...at(to, 0));
    }
  },
  fill() {
    if (style.fill === NOTHING || !path.length) return;
    apply("globalCompositeOperation", style.blend);
    apply("fillStyle", style.fill, css);
    trace(false);
    context.fill();
  },
  stroke() {
    if (style.stroke === NOTHING || !path.length) return;
    apply("globalCompositeOperation", style.blend);
    apply("strokeStyle", style.stroke, css);
    apply("lineWidth", style.weight || 0.125);
    apply("lineCap", style.cap);
    apply("lineJoin", style.join);
    trace(true);
    context.stroke();
  },
  point(x, y) {
    if (style.stroke === NOTHING || style.cap === "butt") return;
    const [radius, inverse] = [style.weight / 2, context.getTransform().inverse()];
    const [dx, dy] = nudgeOf(context.getTransform(), inverse, x, y);
    apply("globalCompositeOperation", style.blend);
    apply("fillStyle", style.stroke, css);
    context.beginPath();
    if (style.cap === "round") context.arc(x + dx, y + dy, radius, 0, 2 * Math.PI);
    else context.rect(x + dx - radius, y + dy - radius, 2 * radius, 2 * radius);
    context.fill();
  },
  rect(left, top, right, bottom) {
    path = [["moveTo", left, top], ["lineTo", right, top], ["lineTo", right, bottom], ["lineTo", left, bottom], ["closePath"]];
    commands.fill();
    commands.stroke();
  },
  ellipse(left, top, right, bottom) {
    commands.begin();
    commands.arc(left, top, right, bottom, 0, 2 * Math.PI);
    commands.close();
    commands.fill();
    commands.stroke();
  },
};

function carryOut(values) {
  // A very large int of Python's arrives as a BigInt, which no drawing call takes.
  const list = values.map((value) => (typeof value === "bigint" ? Number(value) : value));
  for (let index = 0; index < list.length; ) {
    const command = commands[list[index++]];
    command(...list.slice(index, (index += command.length)));
  }
}
