# Written by "cdk8s-platform discover". Run it again after an upgrade.
factsVersion: 1
openshift: "4.21"
installedWith: "4.21"
platform: aws
infrastructureId: dev-m4q8z
region: eu-west-1
zones:
  eu-west-1a:
    subnet:
      filters:
        - name: tag:Name
          values:
            - dev-m4q8z-subnet-private-eu-west-1a
workers:
  value:
    ami:
      id: ami-0123456789abcdef0
    blockDevices:
      - ebs:
          encrypted: true
          volumeSize: 120
          volumeType: gp3
    credentialsSecret:
      name: aws-cloud-credentials
    iamInstanceProfile:
      id: dev-m4q8z-worker-profile
    instanceType: m6i.xlarge
    placement:
      region: eu-west-1
    securityGroups:
      - filters:
          - name: tag:Name
            values:
              - dev-m4q8z-node
      - filters:
          - name: tag:Name
            values:
              - dev-m4q8z-lb
    tags:
      - name: kubernetes.io/cluster/dev-m4q8z
        value: owned
    userDataSecret:
      name: worker-user-data
  zones:
    - eu-west-1a
controlPlane:
  failureDomains:
    aws:
      - placement:
          availabilityZone: eu-west-1a
        subnet:
          filters:
            - name: tag:Name
              values:
                - dev-m4q8z-subnet-private-eu-west-1a
          type: Filters
    platform: AWS
  replicas: 3
  state: Active
  strategy: RollingUpdate
  value:
    ami:
      id: ami-0123456789abcdef0
    apiVersion: machine.openshift.io/v1beta1
    blockDevices:
      - ebs:
          encrypted: true
          iops: 0
          kmsKey:
            arn: ""
          volumeSize: 120
          volumeType: gp3
    capacityReservationId: ""
    credentialsSecret:
      name: aws-cloud-credentials
    deviceIndex: 0
    iamInstanceProfile:
      id: dev-m4q8z-master-profile
    instanceType: m6i.xlarge
    kind: AWSMachineProviderConfig
    loadBalancers:
      - name: dev-m4q8z-int
        type: network
    metadata: {}
    metadataServiceOptions: {}
    placement:
      region: eu-west-1
    securityGroups:
      - filters:
          - name: tag:Name
            values:
              - dev-m4q8z-node
      - filters:
          - name: tag:Name
            values:
              - dev-m4q8z-lb
      - filters:
          - name: tag:Name
            values:
              - dev-m4q8z-controlplane
    subnet: {}
    tags:
      - name: kubernetes.io/cluster/dev-m4q8z
        value: owned
    userDataSecret:
      name: master-user-data
