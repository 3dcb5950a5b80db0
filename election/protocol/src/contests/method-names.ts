export const RANKED_METHODS = ["irv", "stv", "meek", "schulze"] as const;
export const SCORE_METHODS = ["total", "majority-judgment"] as const;
