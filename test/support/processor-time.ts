/** Gives a function that tells the seconds of processor time since this call. Other processes' load does not count. */
export function countCpuSeconds() {
  const before = process.cpuUsage();
  return () => {
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;
  };
}
