# Addons that are built against Node 24.19 or later have been reported to abort in garbage collection.
FROM node:22 AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/migrations migrations
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV DATABASE_PATH=/data/psibot.db
VOLUME /data
ENTRYPOINT ["node", "dist/src/bin/psibot.js"]
CMD ["start"]
