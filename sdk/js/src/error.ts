/** A refusal, from the server or from the client itself. Branch on `code`; `message` is for developers. */
export class ParlorError extends Error {
  override readonly name = "ParlorError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const BAD_PATCH = "bad_patch";

export function badPatch(cause: string): ParlorError {
  return new ParlorError(BAD_PATCH, `the server sent a malformed patch: ${cause}`);
}
