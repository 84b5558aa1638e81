FROM node:22-bookworm-slim
WORKDIR /bot

COPY package*.json ./
RUN npm install --omit=dev
COPY . .

USER node
ENV HOST=0.0.0.0
EXPOSE 50051
CMD ["node", "server.js"]
