# Run `npm pack` first. The image is made from that tarball alone, so no key, backup or voter list can get into it.
FROM node:24-bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends build-essential python3 libgmp-dev
WORKDIR /app
COPY ostrakon-0.1.0.tgz .
RUN npm install --prefix . --ignore-scripts --omit=optional ./ostrakon-0.1.0.tgz
RUN node node_modules/ostrakon/scripts/build-addon.js
# The addon is optional elsewhere. An image without it should not get built.
RUN test -f node_modules/ostrakon/node_modules/@ostrakon/crypto-lib/native/build/Release/ostrakon_gmp.node

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgmp10 && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
COPY --from=build /app/node_modules /app/node_modules
USER node
ENV NODE_ENV=production OSTRAKON_HOST=0.0.0.0 OSTRAKON_PORT=8080 OSTRAKON_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s CMD ["node", "/app/node_modules/ostrakon/scripts/health.js"]
ENTRYPOINT ["node", "/app/node_modules/ostrakon/api/ostrakon.js"]
CMD ["exp-server", "--require-gmp"]
