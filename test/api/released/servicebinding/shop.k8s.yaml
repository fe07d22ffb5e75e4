apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNPostgreSQL
metadata:
  name: db
  namespace: shop
spec:
  compositionRef:
    name: vshnpostgres.vshn.appcat.vshn.io
  parameters:
    service:
      access:
        - user: orders
      majorVersion: "17"
  writeConnectionSecretToRef:
    name: db-postgresql-credentials
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-api-c8970f87
  namespace: shop
spec:
  minReadySeconds: 0
  progressDeadlineSeconds: 600
  replicas: 2
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      cdk8s.io/metadata.addr: shop-Api-c80211d2
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        cdk8s.io/metadata.addr: shop-Api-c80211d2
    spec:
      automountServiceAccountToken: false
      containers:
        - image: registry.example.org/shop/api:1.4.0
          imagePullPolicy: Always
          name: api
          resources:
            limits:
              cpu: 1500m
              memory: 2048Mi
            requests:
              cpu: 1000m
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            privileged: false
            readOnlyRootFilesystem: true
            runAsNonRoot: true
      dnsPolicy: ClusterFirst
      hostNetwork: false
      restartPolicy: Always
      securityContext:
        fsGroupChangePolicy: Always
        runAsNonRoot: true
      setHostnameAsFQDN: false
      shareProcessNamespace: false
      terminationGracePeriodSeconds: 30
---
apiVersion: servicebinding.io/v1
kind: ServiceBinding
metadata:
  name: api-orders
  namespace: shop
spec:
  env:
    - key: POSTGRESQL_URL
      name: DATABASE_URL
  name: orders
  service:
    apiVersion: v1
    kind: Secret
    name: db-orders
  type: postgresql
  workload:
    apiVersion: apps/v1
    kind: Deployment
    name: shop-api-c8970f87
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata:
  name: invoices
  namespace: shop
spec:
  jobTargetRef:
    template:
      spec:
        containers:
          - image: registry.example.org/shop/invoices:1.4.0
            name: invoices
        restartPolicy: Never
  triggers:
    - metadata:
        desiredReplicas: "1"
        end: 0 2 * * *
        start: 0 1 * * *
        timezone: UTC
      type: cron
---
apiVersion: servicebinding.io/v1
kind: ServiceBinding
metadata:
  name: invoices-orders
  namespace: shop
spec:
  name: orders
  service:
    apiVersion: v1
    kind: Secret
    name: db-orders
  type: postgresql
  workload:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    name: invoices
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shop-migrate-c895638f
  namespace: shop
spec:
  template:
    metadata:
      labels:
        cdk8s.io/metadata.addr: shop-Migrate-c837d58f
      annotations:
        projector.servicebinding.io/secret-migrate-orders-2ade6c276f: db-orders
        projector.servicebinding.io/type-migrate-orders-2ade6c276f: postgresql
    spec:
      automountServiceAccountToken: false
      containers:
        - image: registry.example.org/shop/migrate:1.4.0
          imagePullPolicy: Always
          name: migrate
          resources:
            limits:
              cpu: 1500m
              memory: 2048Mi
            requests:
              cpu: 1000m
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            privileged: false
            readOnlyRootFilesystem: true
            runAsNonRoot: true
          env:
            - name: SERVICE_BINDING_ROOT
              value: /bindings
          volumeMounts:
            - name: servicebinding-migrate-orders-2ade6c276f
              readOnly: true
              mountPath: /bindings/orders
      dnsPolicy: ClusterFirst
      hostNetwork: false
      restartPolicy: Never
      securityContext:
        fsGroupChangePolicy: Always
        runAsNonRoot: true
      setHostnameAsFQDN: false
      shareProcessNamespace: false
      terminationGracePeriodSeconds: 30
      volumes:
        - name: servicebinding-migrate-orders-2ade6c276f
          projected:
            defaultMode: 420
            sources:
              - secret:
                  name: db-orders
                  items:
                    - key: ca.crt
                      path: certificates
                    - key: POSTGRESQL_DB
                      path: database
                    - key: POSTGRESQL_HOST
                      path: host
                    - key: POSTGRESQL_PASSWORD
                      path: password
                    - key: POSTGRESQL_PORT
                      path: port
                    - key: POSTGRESQL_URL
                      path: uri
                    - key: POSTGRESQL_USER
                      path: username
              - downwardAPI:
                  items:
                    - path: type
                      fieldRef:
                        fieldPath: metadata.annotations['projector.servicebinding.io/type-migrate-orders-2ade6c276f']
