FROM debian:bookworm-slim

RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends nodejs npm socat \
    && rm -rf /var/lib/apt/lists/*

# Node looks for a package in each folder above the bot's, and so at last in /node_modules.
COPY certificates.crt package.json /opt/packages/
ENV NODE_EXTRA_CA_CERTS=/opt/packages/certificates.crt
WORKDIR /opt/packages
RUN npm install --no-audit --no-fund && rm -rf ~/.npm && ln -s /opt/packages/node_modules /

COPY npm.cjs holds.cjs /opt/
RUN sed -i 's/\r$//' /opt/npm.cjs && ln -s /opt/npm.cjs /usr/local/bin/npm
LABEL card-arena.holds="node /opt/holds.cjs"
