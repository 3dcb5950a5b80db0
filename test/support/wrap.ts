import { syncBuiltinESMExports } from "node:module";

/** Replaces a function, and returns what puts it back. It is no spy, since a spy would keep all arguments and results alive. */
export function wrap(owner, name, wrapper) {
  const original = owner[name];
  const install = (value) => {
    owner[name] = value;
    syncBuiltinESMExports();
  };
  install(wrapper(original.bind(owner)));
  return () => install(original);
}
