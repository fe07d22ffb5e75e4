apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNPostgreSQL
metadata:
  name: orders
  namespace: shop
spec:
  compositionRef:
    name: vshnpostgres.vshn.appcat.vshn.io
  parameters:
    backup:
      retention: 14
      schedule: 15 1 * * *
    instances: 2
    maintenance:
      dayOfWeek: sunday
      timeOfDay: "02:30:00"
    security:
      allowedNamespaces:
        - analytics
    service:
      access:
        - user: checkout
        - database: checkout
          privileges:
            - SELECT
          user: reports
          writeConnectionSecretToRef:
            name: orders-reports
            namespace: analytics
      majorVersion: "17"
      serviceLevel: guaranteed
    size:
      disk: 100Gi
      plan: standard-4
  writeConnectionSecretToRef:
    name: orders-postgresql-credentials
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNRedis
metadata:
  name: sessions
  namespace: shop
spec:
  parameters:
    maintenance:
      dayOfWeek: sunday
      timeOfDay: "02:30:00"
    service:
      version: "7.2"
    size:
      memoryLimits: 2Gi
  writeConnectionSecretToRef:
    name: sessions-redis-credentials
---
apiVersion: appcat.vshn.io/v1
kind: ObjectBucket
metadata:
  name: invoices
  namespace: shop
spec:
  parameters:
    bucketDeletionPolicy: DeleteIfEmpty
    region: lpg
  writeConnectionSecretToRef:
    name: invoices-bucket-credentials
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
spec:
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      containers:
        - env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef:
                  key: POSTGRESQL_URL
                  name: orders-checkout
            - name: REDIS_URL
              valueFrom:
                secretKeyRef:
                  key: REDIS_URL
                  name: sessions-redis-credentials
            - name: INVOICE_BUCKET
              valueFrom:
                secretKeyRef:
                  key: BUCKET_NAME
                  name: invoices-bucket-credentials
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef:
                  key: AWS_ACCESS_KEY_ID
                  name: invoices-bucket-credentials
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef:
                  key: AWS_SECRET_ACCESS_KEY
                  name: invoices-bucket-credentials
          image: registry.example.org/checkout:3.2.0
          name: checkout
