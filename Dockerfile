FROM node:22-bookworm-slim AS build
# The compiler is for better-sqlite3, where its prebuilt binary cannot be downloaded.
RUN apt-get update && apt-get install -y --no-install-recommends g++ make python3
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev

FROM node:22-bookworm-slim
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/migrations /app/migrations
COPY --from=build /app/package.json /app/manifest.yml /app/
RUN ln -s /app/dist/cli/main.js /usr/local/bin/handraise && install -d -o node -g node -m 700 /data

# The image's user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
# Where handraise.db is kept, and handraise.yml is looked for.
WORKDIR /data
VOLUME /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4100
EXPOSE 4100
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["handraise"]
CMD ["serve"]
