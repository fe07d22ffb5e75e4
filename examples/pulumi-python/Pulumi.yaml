name: platform
description: An OpenShift node pool and a database, written with cdk8s-platform
runtime:
  name: python
  options:
    virtualenv: .venv
config:
  infrastructureId:
    type: string
    description: The cluster's infrastructure id.
