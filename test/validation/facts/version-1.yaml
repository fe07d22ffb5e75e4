# Written by "cdk8s-platform discover". Run it again after an upgrade.
factsVersion: 1
openshift: "4.20"
installedWith: "4.12"
gardener: "1.130"
platform: nutanix
infrastructureId: prod-x7k2p
region: emea
failureDomains:
  - a
  - b
zones:
  a:
    cluster:
      type: uuid
      uuid: pe-a
  b: {}
workers:
  value:
    memorySize: 32Gi
  zones:
    - a
controlPlane:
  failureDomains:
    nutanix:
      - name: a
      - name: b
    platform: Nutanix
  machineNamePrefix: prod-cp
  replicas: 5
  state: Active
  strategy: OnDelete
  value:
    bootType: ""
    subnets: []
    vcpuSockets: 8
