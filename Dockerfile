FROM node:24-bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends build-essential python3 libgmp-dev
WORKDIR /app
COPY . .
RUN node scripts/set-up.js && npm prune --omit=dev --ignore-scripts
# The addon is optional elsewhere. An image without it should not get built.
RUN test -f crypto-lib/native/build/Release/ostrakon_gmp.node

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgmp10 && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
COPY --from=build /app /app
USER node
ENV NODE_ENV=production OSTRAKON_HOST=0.0.0.0 OSTRAKON_PORT=8080 OSTRAKON_DATA=/data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s CMD ["node", "/app/scripts/health.js"]
ENTRYPOINT ["node", "/app/api/ostrakon.js"]
CMD ["exp-server", "--require-gmp"]
