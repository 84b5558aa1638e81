FROM python:3.11-slim-bookworm

RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends socat \
    && rm -rf /var/lib/apt/lists/*

# A fixed hash seed keeps the order of sets the same, so that equal code plays equal games.
ENV PATH=/opt/python/bin:$PATH PYTHONUNBUFFERED=1 PYTHONHASHSEED=0 GRPC_VERBOSITY=NONE \
    GRPC_ENABLE_FORK_SUPPORT=0 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
COPY requirements.txt /opt/
RUN python -m venv /opt/python && pip install --quiet --requirement /opt/requirements.txt

COPY plugins.txt /opt/
RUN [ ! -s /opt/plugins.txt ] || pip install --quiet --requirement /opt/plugins.txt

COPY site /opt/python/lib/python3.11/site-packages/
RUN python -m compileall -q /opt/python/lib/python3.11/site-packages/arena

COPY holds.py /opt/
LABEL card-arena.holds="python /opt/holds.py"
