FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src

# The dependencies alone first, so that a change of code does not fetch them again.
COPY pyproject.toml constraints.txt ./
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
    && pip install --constraint constraints.txt --requirement requirements.txt

COPY README.md ./
COPY proto proto
COPY starters starters
COPY arena arena
COPY webui webui
COPY workers workers
RUN pip install --no-deps . \
    && useradd --uid 10001 --create-home arena \
    && install -d -o arena -g arena /data /secrets

USER arena
WORKDIR /home/arena
ENV ARENA_DATA=/data
EXPOSE 8000 8001
CMD ["arena", "up", "--host", "0.0.0.0"]
