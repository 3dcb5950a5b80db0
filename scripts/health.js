// The container's health check: exits with 0 if the server beside it is ready.
const { OSTRAKON_PORT: port = "8080", OSTRAKON_TLS_CERT: certificate } = process.env;
const { get } = await import(certificate ? "node:https" : "node:http");

// The certificate is for the server's public name, and this asks on loopback.
get({ host: "127.0.0.1", port, path: "/readyz", rejectUnauthorized: false }, ({ statusCode }) => {
  process.exit(statusCode === 200 ? 0 : 1);
}).on("error", () => process.exit(1));
