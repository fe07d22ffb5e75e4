apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNKeycloak
metadata:
  name: login
  namespace: office
spec:
  parameters:
    service:
      adminConsole:
        private: true
      fqdn: login.example.org
      postgreSQLParameters:
        encryption:
          enabled: true
      version: "26"
  writeConnectionSecretToRef:
    name: login-keycloak-credentials
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNNextcloud
metadata:
  name: files
  namespace: office
spec:
  parameters:
    service:
      collabora:
        enabled: true
        fqdn: docs.example.org
      fqdn:
        - files.example.org
      version: "31"
  writeConnectionSecretToRef:
    name: files-nextcloud-credentials
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNForgejo
metadata:
  name: git
  namespace: office
spec:
  parameters:
    service:
      adminEmail: platform@example.org
      fqdn:
        - git.example.org
      majorVersion: 14.0.0
      ssh:
        enabled: true
  writeConnectionSecretToRef:
    name: git-forgejo-credentials
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNMariaDB
metadata:
  name: wiki
  namespace: office
spec:
  parameters:
    backup:
      retention:
        keepWeekly: 8
    service:
      access:
        - user: wiki
      version: "11.4"
  writeConnectionSecretToRef:
    name: wiki-mariadb-credentials
---
apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNMinio
metadata:
  name: scratch
  namespace: office
spec:
  parameters:
    backup:
      enabled: false
    service:
      mode: standalone
  writeConnectionSecretToRef:
    name: scratch-minio-credentials
