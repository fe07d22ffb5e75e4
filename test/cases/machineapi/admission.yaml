- id: owner-reference-partial
  why: On create the defaulting webhook writes empty strings for the missing fields of an embedded owner reference, as it does for taints, so the schema
    passes.
  command: validate
  flags:
  - --platform
  - aws
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: aws-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: aws-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: aws-0
          ownerReferences:
          - kind: Thing
            name: a
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AWSMachineProviderConfig
              ami:
                id: ami-0abc
              instanceType: m6i.xlarge
              placement:
                region: eu-west-1
                availabilityZone: eu-west-1a
              subnet:
                id: subnet-0abc
              securityGroups:
              - id: sg-0abc
              iamInstanceProfile:
                id: profile
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: aws-cloud-credentials
  expect: accept
  basis: upstream-code
- id: value-kind-not-string
  why: A number or boolean is not turned into a string for kind and apiVersion, which sit in an embedded struct.
  command: validate
  flags:
  - --platform
  - powervs
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: powervs-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: powervs-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: powervs-0
        spec:
          providerSpec:
            value:
              apiVersion: 7
              kind: PowerVSMachineProviderConfig
              serviceInstance:
                type: Name
                name: w
              image:
                type: Name
                name: i
              network:
                type: RegEx
                regex: ^n
              keyPairName: k
              systemType: s922
              processorType: Shared
              processors: '0.5'
              memoryGiB: 32
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: powervs-credentials
  expect: reject
  path: spec.template.spec.providerSpec.value.apiVersion
  rule: machineapi/value-type
  basis: upstream-code
- id: cpms-annotation-key
  why: The trial Machine carries the template annotations, so a bad key refuses the set.
  command: validate
  flags:
  - --platform
  - aws
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
            annotations:
              bad key: x
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami:
                  id: ami-0abc
                instanceType: m6i.xlarge
                placement:
                  region: eu-west-1
                  availabilityZone: eu-west-1a
                subnet:
                  id: subnet-0abc
                securityGroups:
                - id: sg-0abc
                iamInstanceProfile:
                  id: profile
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: aws-cloud-credentials
  expect: reject
  path: spec.template.machines_v1beta1_machine_openshift_io.metadata.annotations
  rule: machineapi/annotation-syntax
  basis: upstream-code
- id: int32-overflow
  why: A kind with a webhook is decoded into Go types, so an int32 overflow is refused.
  command: validate
  flags:
  - --platform
  - aws
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: aws-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: aws-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: aws-0
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AWSMachineProviderConfig
              ami:
                id: ami-0abc
              instanceType: m6i.xlarge
              placement:
                region: eu-west-1
                availabilityZone: eu-west-1a
              subnet:
                id: subnet-0abc
              securityGroups:
              - id: sg-0abc
              iamInstanceProfile:
                id: profile
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: aws-cloud-credentials
      minReadySeconds: 2147483648
  expect: reject
  path: spec.minReadySeconds
  rule: machineapi/int32
  basis: upstream-code
- id: set-annotation-key
  why: The set is stored, and a Machine with this annotation key is refused.
  command: validate
  flags:
  - --platform
  - aws
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: aws-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: aws-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: aws-0
          annotations:
            bad key: x
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AWSMachineProviderConfig
              ami:
                id: ami-0abc
              instanceType: m6i.xlarge
              placement:
                region: eu-west-1
                availabilityZone: eu-west-1a
              subnet:
                id: subnet-0abc
              securityGroups:
              - id: sg-0abc
              iamInstanceProfile:
                id: profile
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: aws-cloud-credentials
  expect: warn
  path: spec.template.metadata.annotations
  rule: machineapi/annotation-syntax
  basis: source-reading
- id: gcp-cpms-no-target-pools
  why: A cluster installed by 4.17 or later has no target pool, public or not, and the hint names one that does not exist.
  command: validate
  flags:
  - --platform
  - gcp
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: GCP
            gcp:
            - zone: europe-west4-b
            - zone: europe-west4-a
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: GCPMachineProviderSpec
                region: europe-west4
                zone: europe-west4-a
                machineType: n2-standard-4
                disks:
                - boot: true
                  autoDelete: true
                  sizeGb: 128
                  type: pd-ssd
                  image: projects/p/global/images/i
                networkInterfaces:
                - network: n
                  subnetwork: s
                serviceAccounts:
                - email: a@p.example
                  scopes:
                  - s
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: gcp-cloud-credentials
  expect: accept
  basis: source-reading
- id: mhc-ready-true
  why: Ready=True is the healthy state, so with no limit every selected machine is deleted, and so is each replacement.
  command: validate
  flags:
  - --platform
  - aws
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata:
      name: check
      namespace: openshift-machine-api
    spec:
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-machine-role: worker
      nodeStartupTimeout: 10m
      unhealthyConditions:
      - type: Ready
        status: 'True'
        timeout: 300s
  expect: warn
  path: spec.unhealthyConditions[0]
  rule: machineapi/mhc-sound-condition
  basis: source-reading
- id: gcp-c4-pd-ssd
  why: C4, C4A and N4 machines boot only from hyperdisk-balanced. The webhook admits the set and no VM starts.
  command: validate
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: lab-a
      namespace: openshift-machine-api
    spec:
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: lab-ab12c
          machine.openshift.io/cluster-api-machineset: lab-a
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: lab-ab12c
            machine.openshift.io/cluster-api-machineset: lab-a
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: GCPMachineProviderSpec
              credentialsSecret:
                name: gcp-cloud-credentials
              userDataSecret:
                name: worker-user-data
              machineType: c4-standard-8
              region: europe-west4
              zone: europe-west4-a
              disks:
              - boot: true
                autoDelete: true
                sizeGb: 128
                type: pd-ssd
                image: projects/lab/global/images/rhcos
              networkInterfaces:
              - network: lab-net
                subnetwork: lab-sub
              serviceAccounts:
              - email: nodes@lab.example.org
                scopes:
                - https://www.googleapis.com/auth/cloud-platform
  expect: warn
  path: spec.template.spec.providerSpec.value.disks[0].type
  rule: machineapi/gcp-disk-type
  basis: source-reading
- id: windows-name-azure
  why: The Machine name (set name and 6 more characters) is the Windows computer name, which has at most 15. So a set name has at most 9.
  command: validate
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: lab-windows-pool
      namespace: openshift-machine-api
    spec:
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: lab-ab12c
          machine.openshift.io/cluster-api-machineset: lab-windows-pool
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: lab-ab12c
            machine.openshift.io/cluster-api-machineset: lab-windows-pool
            machine.openshift.io/os-id: Windows
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AzureMachineProviderSpec
              credentialsSecret:
                name: azure-cloud-credentials
                namespace: openshift-machine-api
              userDataSecret:
                name: worker-user-data
              location: westeurope
              vmSize: Standard_D4s_v3
              image:
                publisher: MicrosoftWindowsServer
                offer: WindowsServer
                sku: 2022-datacenter
                version: latest
              osDisk:
                osType: Windows
                diskSizeGB: 128
                managedDisk:
                  storageAccountType: Premium_LRS
              vnet: lab-vnet
              subnet: lab-sub
  expect: warn
  path: metadata.name
  rule: machineapi/windows-name
  basis: source-reading
- id: aws-io1-no-iops
  why: EC2 refuses an io1 volume without iops, and the provider supplies none.
  command: validate
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: lab-a
      namespace: openshift-machine-api
    spec:
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: lab-ab12c
          machine.openshift.io/cluster-api-machineset: lab-a
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: lab-ab12c
            machine.openshift.io/cluster-api-machineset: lab-a
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AWSMachineProviderConfig
              credentialsSecret:
                name: aws-cloud-credentials
              userDataSecret:
                name: worker-user-data
              ami:
                id: ami-0123456789abcdef0
              instanceType: m6i.xlarge
              iamInstanceProfile:
                id: lab-profile
              placement:
                region: eu-west-1
                availabilityZone: eu-west-1a
              securityGroups:
              - id: sg-0123456789abcdef0
              subnet:
                id: subnet-0123456789abcdef0
              blockDevices:
              - ebs:
                  volumeType: io1
                  volumeSize: 120
  expect: warn
  path: spec.template.spec.providerSpec.value.blockDevices[0].ebs.iops
  rule: machineapi/aws-iops
  basis: source-reading
