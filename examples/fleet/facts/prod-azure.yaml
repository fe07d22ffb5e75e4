# Written by "cdk8s-platform discover". Run it again after an upgrade.
factsVersion: 1
openshift: "4.21"
installedWith: "4.21"
platform: azure
infrastructureId: shop-t2r6b
region: westeurope
zones:
  "1": {}
  "2": {}
  "3": {}
workers:
  value:
    acceleratedNetworking: true
    credentialsSecret:
      name: azure-cloud-credentials
      namespace: openshift-machine-api
    image:
      offer: aro4
      publisher: azureopenshift
      sku: 420-v2
      type: MarketplaceNoPlan
      version: 9.6.20251015
    location: westeurope
    managedIdentity: corp-identity
    networkResourceGroup: corp-net
    osDisk:
      diskSizeGB: 256
      managedDisk:
        storageAccountType: Premium_LRS
      osType: Linux
    resourceGroup: corp-prod
    subnet: corp-workers
    tags:
      team: platform
    userDataSecret:
      name: worker-user-data
    vmSize: Standard_D8s_v5
    vnet: corp-vnet
  zones:
    - "1"
    - "2"
controlPlane:
  failureDomains:
    azure:
      - zone: "1"
      - zone: "2"
      - zone: "3"
    platform: Azure
  replicas: 3
  state: Active
  strategy: RollingUpdate
  value:
    acceleratedNetworking: true
    apiVersion: machine.openshift.io/v1beta1
    credentialsSecret:
      name: azure-cloud-credentials
      namespace: openshift-machine-api
    diagnostics: {}
    image:
      offer: aro4
      publisher: azureopenshift
      resourceID: ""
      sku: 420-v2
      type: MarketplaceNoPlan
      version: 9.6.20251015
    internalLoadBalancer: shop-t2r6b-internal
    kind: AzureMachineProviderSpec
    location: westeurope
    managedIdentity: corp-identity
    metadata: {}
    networkResourceGroup: corp-net
    osDisk:
      diskSettings: {}
      diskSizeGB: 256
      managedDisk:
        securityProfile:
          diskEncryptionSet: {}
        storageAccountType: Premium_LRS
      osType: Linux
    publicIP: false
    publicLoadBalancer: ""
    resourceGroup: corp-prod
    securityProfile:
      settings: {}
    subnet: corp-masters
    tags:
      team: platform
    userDataSecret:
      name: master-user-data
    vmSize: Standard_D8s_v5
    vnet: corp-vnet
    zone: ""
