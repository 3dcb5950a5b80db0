/** Why something failed, without words. A catalogue in locales/ has a sentence for each code, which uses the params. */
export interface Problem {
  readonly code: string;
  readonly params: object;
}

/** A failure that a front end can put into its reader's words. Its params hold no secret. */
export class ProblemError<P extends Problem = Problem> extends Error {
  readonly problem: P;

  constructor(problem: P, options?: ErrorOptions) {
    super(problem.code, options);
    this.problem = problem;
  }
}

type Catalogue<P extends Problem> = { readonly [Each in P as Each["code"]]: string | ((params: never) => string) };

/** The catalogue's sentence for a problem. */
export function describe<P extends Problem>(messages: NoInfer<Catalogue<P>>, { code, params }: P): string {
  const message = (messages as Record<string, string | ((params: object) => string)>)[code];
  return typeof message === "string" ? message : message(params);
}
