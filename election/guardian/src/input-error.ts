/** What a guardian gave cannot be used. The message says how to mend it, and holds no secret. */
export class GuardianInputError extends Error {
  override readonly name = "GuardianInputError";
  readonly about: "link" | "name" | "password" | "file";

  constructor(about: GuardianInputError["about"], message: string) {
    super(message);
    this.about = about;
  }
}
