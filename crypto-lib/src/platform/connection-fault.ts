/** A browser hides from its pages why a request got no answer. */
export const connectionFault: (error: unknown) => string = () => "cannot be reached";
