# Written by "cdk8s-platform discover". Run it again after an upgrade.
factsVersion: 1
openshift: "4.20"
installedWith: "4.18"
platform: gcp
infrastructureId: data-9hw5d
region: europe-west4
zones:
  europe-west4-a: {}
  europe-west4-b: {}
  europe-west4-c: {}
workers:
  value:
    canIPForward: false
    credentialsSecret:
      name: gcp-cloud-credentials
    disks:
      - autoDelete: true
        boot: true
        image: projects/rhcos-cloud/global/images/rhcos-418
        sizeGb: 200
        type: pd-balanced
    machineType: n2-standard-8
    networkInterfaces:
      - network: shared
        projectID: corp-host
        subnetwork: shared-workers
    projectID: corp-prod
    region: europe-west4
    serviceAccounts:
      - email: worker@corp-prod.iam.gserviceaccount.com
        scopes:
          - https://www.googleapis.com/auth/cloud-platform
    tags:
      - data-9hw5d-worker
      - corp-egress
    userDataSecret:
      name: worker-user-data
  zones:
    - europe-west4-a
    - europe-west4-b
controlPlane:
  failureDomains:
    gcp:
      - zone: europe-west4-a
      - zone: europe-west4-b
      - zone: europe-west4-c
    platform: GCP
  replicas: 3
  state: Active
  strategy: RollingUpdate
  value:
    apiVersion: machine.openshift.io/v1beta1
    canIPForward: false
    credentialsSecret:
      name: gcp-cloud-credentials
    deletionProtection: false
    disks:
      - autoDelete: true
        boot: true
        image: projects/rhcos-cloud/global/images/rhcos-418
        sizeGb: 200
        type: pd-balanced
    kind: GCPMachineProviderSpec
    machineType: n2-standard-8
    metadata: {}
    networkInterfaces:
      - network: shared
        projectID: corp-host
        subnetwork: shared-masters
    projectID: corp-prod
    region: europe-west4
    serviceAccounts:
      - email: master@corp-prod.iam.gserviceaccount.com
        scopes:
          - https://www.googleapis.com/auth/cloud-platform
    shieldedInstanceConfig: {}
    tags:
      - data-9hw5d-control-plane
      - corp-egress
    userDataSecret:
      name: master-user-data
    zone: ""
