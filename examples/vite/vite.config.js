export default {
  // The workers load kernels on demand, which needs modules.
  worker: { format: "es" },
  // Vite's development server would move the library's files away from its worker's.
  optimizeDeps: { exclude: ["ostrakon"] },
};
