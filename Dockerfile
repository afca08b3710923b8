FROM python:3.11-slim-bookworm

COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --uid 8421 referee \
    && install -d -o referee -m 700 /data

USER 8421
ENV REFEREE_DATA=/data
VOLUME /data
EXPOSE 8421
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8421/health')"]
# With a public URL the default is loopback, which nothing outside the container can reach.
CMD ["referee", "serve", "--host", "0.0.0.0", "--no-links"]
