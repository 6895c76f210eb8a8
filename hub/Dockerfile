# A student's server, for Zero to JupyterHub. From the repository's root: docker build -f hub/Dockerfile .
FROM python:3.12-slim
# Give the hub's own version, which the chart's documentation lists.
ARG JUPYTERHUB_VERSION=5.*
COPY pyproject.toml README.md /opt/gpdpp-explore/
COPY gpdpp_explore /opt/gpdpp-explore/gpdpp_explore
COPY notebooks /opt/gpdpp-explore/notebooks
RUN pip install --no-cache-dir /opt/gpdpp-explore "jupyterhub==${JUPYTERHUB_VERSION}" \
    && useradd --create-home --uid 1000 jovyan
USER 1000
WORKDIR /home/jovyan
