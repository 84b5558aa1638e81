FROM python:3.11-slim-bookworm
WORKDIR /bot

COPY card_arena-*.whl ./
RUN pip install --no-cache-dir ./card_arena-*.whl
COPY . .

USER nobody
EXPOSE 50051
CMD ["arena", "bot", "serve", "bot.py"]
