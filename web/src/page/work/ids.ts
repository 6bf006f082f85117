// Names for stored things. `crypto.subtle` and `randomUUID` are missing on a site without HTTPS.

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join("-");
}

/** The same for the same bytes: their length and their FNV-1a hash. */
export function contentId(bytes: Uint8Array): string {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `${bytes.length.toString(36)}-${(hash >>> 0).toString(36)}`;
}
