FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

RUN useradd --uid 10001 --create-home arena \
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
    && pip install --no-deps $ARENA_WHEEL_DIR/*.whl

# The organiser's games: folders or wheels under plugins/ or examples/, or git URLs. Their wheels
# are handed to authors too.
ARG ARENA_PLUGINS=""
RUN set -e; case "$ARENA_PLUGINS" in *git+*) \
        apt-get update -qq; apt-get install -y -qq --no-install-recommends git; rm -rf /var/lib/apt/lists/*;; esac; \
    for plugin in $(echo "$ARENA_PLUGINS" | tr , ' '); do \
        case "$plugin" in *://*) ;; *) plugin="./$plugin"; [ -e "$plugin" ] || { \
            echo "ARENA_PLUGINS names $plugin, which is not there: put it under plugins/"; exit 1; };; esac; \
        pip wheel --no-deps --wheel-dir /tmp/plugins "$plugin"; \
    done; \
    [ ! -d /tmp/plugins ] || { \
        pip install --constraint constraints.txt /tmp/plugins/*.whl; mv /tmp/plugins/*.whl $ARENA_WHEEL_DIR; }

USER arena
WORKDIR /home/arena
ENV ARENA_DATA=/data
EXPOSE 8000 8001
CMD ["arena", "up", "--host", "0.0.0.0"]
