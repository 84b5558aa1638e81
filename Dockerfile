FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# Caddy is the proxy of compose/tls.yml.
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends caddy \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home arena \
    && install -d -o arena -g arena /data /secrets /runner /certificates

# The dependencies alone first, so that a change of code does not fetch them again.
WORKDIR /src
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
    && pip install --constraint constraints.txt --requirement requirements.txt

# The site hands this wheel to authors, so they run the code that it runs.
ENV ARENA_WHEEL_DIR=/wheel
COPY . .
RUN pip wheel --no-deps --wheel-dir $ARENA_WHEEL_DIR . \
    && pip install --no-deps $ARENA_WHEEL_DIR/*.whl \
    && install -m 644 compose/Caddyfile /etc/caddy/Caddyfile

USER arena
WORKDIR /home/arena
ENV ARENA_DATA=/data
EXPOSE 8000 8001
CMD ["arena", "up", "--host", "0.0.0.0"]
