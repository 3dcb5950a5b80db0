/** What an operator may put in front of a box and a code service. Each front stops when its test ends. */
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { opensslFolder } from "./openssl.js";
import { hasCaddy, hasNginx, shippedConfiguration, startCaddy, startNginx } from "./proxies.js";

const hostOf = (url) => new URL(url).host;

/** The box answers at 127.0.0.1, and the code service at localhost. */
async function frontOf(starting) {
  const proxy = await starting;
  onTestFinished(proxy.stop);
  return { ...proxy, codesUrl: `http://localhost:${proxy.port}` };
}

export const NO_PROXY = { name: "no proxy", skip: false, start: async (url, codesUrl) => ({ url, codesUrl }) };

export const BARE_NGINX = {
  name: "nginx with its defaults",
  skip: !hasNginx,
  /** `settings` are further directives for the box. */
  start: (box, codes = box, settings = "") =>
    frontOf(
      startNginx(
        (address) => `
          server { listen ${address}; ${settings} location / { proxy_pass ${box}; } }
          server { listen ${address}; server_name localhost; location / { proxy_pass ${codes}; } }`,
      ),
    ),
};

export const SHIPPED_NGINX = {
  name: "deploy/nginx/box.conf",
  skip: !hasNginx,
  start(box, codes = box) {
    const ssl = opensslFolder();
    onTestFinished(ssl.remove);
    const { file, holder } = ssl.issue("proxy");
    const certificates = ["vote", "codes"].flatMap((name) => [
      [`/etc/letsencrypt/live/${name}.example.org/fullchain.pem`, join(ssl.path, file)],
      [`/etc/letsencrypt/live/${name}.example.org/privkey.pem`, join(ssl.path, holder.file)],
    ]);
    const siteAt = (address) =>
      shippedConfiguration("nginx/box.conf", {
        ...Object.fromEntries(certificates),
        "listen 443 ssl;": `listen ${address};`,
        "listen [::]:443 ssl;": "",
        "vote.example.org": "127.0.0.1",
        "codes.example.org": "localhost",
        "127.0.0.1:8080;": `${hostOf(box)};`,
        "127.0.0.1:8082;": `${hostOf(codes)};`,
        "/var/log/nginx/error.log": "stderr",
      });
    return frontOf(startNginx(siteAt));
  },
};

export const SHIPPED_CADDY = {
  name: "deploy/caddy/box.Caddyfile",
  skip: !hasCaddy,
  start: (box, codes = box) =>
    frontOf(
      startCaddy(
        shippedConfiguration("caddy/box.Caddyfile", {
          "vote.example.org": "http://127.0.0.1:0",
          "codes.example.org": "http://localhost:0",
          "127.0.0.1:8080": hostOf(box),
          "127.0.0.1:8082": hostOf(codes),
        }),
      ),
    ),
};

export const COMPRESSING_CADDY = {
  name: "Caddy with compression",
  skip: !hasCaddy,
  start(box) {
    const encode = "encode {\ngzip\nminimum_length 1\nmatch {\nstatus 200\n}\n}";
    return frontOf(startCaddy(`http://127.0.0.1:0 {\n${encode}\nreverse_proxy ${hostOf(box)}\n}`));
  },
};
