// Clang's C++ library takes the `F` of `212F` for part of the number, and fails. GCC's stops before it.

/** That library's list of what can be in a number. It is exported unless the program reads hexadecimal. */
export const NUMBER_CHARACTERS = "_ZNSt3__214__num_get_base5__srcE";
const LENGTH = 32;

export function endNumbersAtLetters(exports: WebAssembly.Exports): void {
  const address = exports[NUMBER_CHARACTERS];
  if (!(address instanceof WebAssembly.Global)) return;
  const list = new Uint8Array((exports.memory as WebAssembly.Memory).buffer, address.value, LENGTH);
  list.set(new TextEncoder().encode(new TextDecoder().decode(list).replace(/[a-df-z]/gi, "0")));
}
