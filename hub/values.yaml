# For the Zero to JupyterHub chart. docs/hub.md says where the sizes come from. Add your own authenticator and HTTPS.
singleuser:
  image:
    name: REGISTRY/gpdpp-explore
    tag: TAG
  cmd: [python, -m, gpdpp_explore, hub-user, --]
  memory: { guarantee: 512M, limit: 1536M }
  cpu: { guarantee: 0.1, limit: 2 }
  # Links hold the lessons' state. Give students storage only if they are to edit notebooks.
  storage: { type: none }
cull:
  timeout: 1800
