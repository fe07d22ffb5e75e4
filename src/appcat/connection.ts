import { SecretKeyRef } from '../core/references';

/** The entries that every connection Secret with an account has. Each fits a container's `valueFrom.secretKeyRef` and, in TypeScript, the `envVariables` of cdk8s-plus. */
export interface AccountConnection {
  /** The host inside the cluster. It has a generated part, so only the Secret knows it. */
  readonly host: SecretKeyRef;

  /** The account's name. */
  readonly username: SecretKeyRef;

  /** The account's password. */
  readonly password: SecretKeyRef;
}

/** The entries of a database server's connection Secret. */
export interface ServerConnection extends AccountConnection {
  /** The port. */
  readonly port: SecretKeyRef;

  /** A URL with the password in it. MariaDB's never names a database. */
  readonly uri: SecretKeyRef;

  /** The certificate of the CA that signed the server's. Read it only while TLS is on. */
  readonly caCertificate: SecretKeyRef;
}

/** The entries of a connection Secret that is for one database. */
export interface DatabaseConnection extends ServerConnection {
  /** The database's name. */
  readonly database: SecretKeyRef;
}

/** The entries of a Redis connection Secret. */
export interface RedisConnection extends ServerConnection {
  /** The client certificate that Redis demands by default. */
  readonly certificate: SecretKeyRef;

  /** The key of that certificate. */
  readonly privateKey: SecretKeyRef;
}

/** The entries of the connection Secret of an S3 API. */
export interface S3Connection {
  /** The URL of the API. */
  readonly uri: SecretKeyRef;

  /** The access key's id. */
  readonly accessKeyId: SecretKeyRef;

  /** The secret access key. */
  readonly secretAccessKey: SecretKeyRef;
}

/** The entries of a bucket's connection Secret. */
export interface BucketConnection extends S3Connection {
  /** The address of the API, in the form that the provider gives it. */
  readonly endpoint: SecretKeyRef;

  /** The bucket's name. */
  readonly bucketName: SecretKeyRef;

  /** The bucket's region. */
  readonly region: SecretKeyRef;
}
