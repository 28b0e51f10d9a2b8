// Bytes as text, for the page and for its worker.
"use strict";

const encoded = (bytes) => bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function decoded(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

function unpacked(part, type = "") {
  const stream = new Response(decoded(part)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

const filesIn = async (part) => Object.entries(await unpacked(part).json()).map(([path, content]) => [path, decoded(content)]);

// A JPEG photo's tags say where it was taken, and which way up it is. Java ignores them.
function withoutTags(bytes) {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return bytes;
  const [TAGS, PIXELS] = [0xe1, 0xda];
  for (let at = 2, end; bytes[at] === 0xff && bytes[at + 1] !== PIXELS; at = end) {
    end = at + 2 + 256 * bytes[at + 2] + bytes[at + 3];
    if (bytes[at + 1] === TAGS) return withoutTags(bytes.filter((_, index) => index < at || index >= end));
  }
  return bytes;
}
