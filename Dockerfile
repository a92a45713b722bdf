# Debian 12 on x86-64, whose compilers gave the committed figures. This file has not been built by
# the project's own checks; ci/in-debootstrap runs the same set-up on the same system.
#
#     docker build -t fourqbench .
#     docker run --rm -v "$PWD/out:/out" fourqbench fourqbench run quick --out /out
FROM --platform=linux/amd64 debian:12 AS base
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make

FROM base
WORKDIR /fourqbench
COPY . .
RUN ci/setup test
ENV PATH=/fourqbench/.venv/bin:$PATH
CMD ["fourqbench", "doctor"]
