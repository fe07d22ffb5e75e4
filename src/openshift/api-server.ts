import { Construct } from 'constructs';
import { API_SERVER } from './api/kinds';
import { SINGLETON_NAME } from './api/operator';
import { toJson_ApiServerProps } from '../../imports/config.openshift.io';
import { l1Body, section } from '../core/l1-body';
import { guardAgainstPruning } from '../core/prune-guard';
import { SecretRef } from '../core/references';
import { Resource, ResourceProps } from '../core/resource';
import { TlsSecurityProfile } from '../core/tls-profile';

const CONFIG_NAMESPACE = 'openshift-config';

/** How much of each request the audit log holds. The bodies of Secrets, Routes and OAuth clients are never logged. */
export enum AuditProfile {
  /** Who did what to which object. */
  DEFAULT = 'Default',

  /** Also the body of each request that writes. */
  WRITE_REQUEST_BODIES = 'WriteRequestBodies',

  /** Also the body of each request that reads. */
  ALL_REQUEST_BODIES = 'AllRequestBodies',

  /** Nothing at all. */
  NONE = 'None',
}

/** The audit profile for the members of one group. */
export interface AuditRule {
  /** The group, such as `system:authenticated:oauth`. */
  readonly group: string;

  /** What is logged of their requests. */
  readonly profile: AuditProfile;
}

/** How Secrets, ConfigMaps, Routes and OAuth tokens are encrypted in etcd. */
export enum EncryptionType {
  /** They are not. A cluster that had encryption decrypts them. */
  IDENTITY = 'identity',

  /** With AES-CBC. */
  AES_CBC = 'aescbc',

  /** With AES-GCM. */
  AES_GCM = 'aesgcm',
}

/** A certificate that the API server presents under some host names. */
export interface NamedCertificate {
  /** A TLS Secret in the namespace `openshift-config`. */
  readonly secret: SecretRef;

  /**
   * The host names, which may start with a wildcard. Never name the internal `api-int` host.
   *
   * @default - the names in the certificate
   */
  readonly names?: string[];
}

/** What an `ApiServer` takes. A prop that is left out claims no field, so the cluster's own value stays. */
export interface ApiServerProps extends ResourceProps {
  /**
   * What the audit log holds. A change restarts the API servers.
   *
   * @default - omitted; the cluster starts at `DEFAULT`
   */
  readonly auditProfile?: AuditProfile;

  /**
   * Other profiles for some groups. The first rule that matches a user decides.
   *
   * @default - none
   */
  readonly auditRules?: AuditRule[];

  /**
   * The encryption in etcd. A change restarts the API servers several times, and rewrites the stored objects.
   *
   * @default - omitted; the cluster starts without encryption
   */
  readonly encryption?: EncryptionType;

  /**
   * The TLS versions and ciphers of the control plane. From OpenShift 4.17 the kubelets follow it, so a change reboots every node.
   *
   * @default - omitted; `INTERMEDIATE`
   */
  readonly tlsSecurityProfile?: TlsSecurityProfile;

  /**
   * Up to ten certificates for the API's public host names.
   *
   * @default - none; the cluster's own CA signs the certificate
   */
  readonly servingCertificates?: NamedCertificate[];

  /**
   * The name of a ConfigMap in `openshift-config`, whose `ca-bundle.crt` holds further CAs for client certificates.
   *
   * @default - none
   */
  readonly clientCaConfigMap?: string;

  /**
   * Regular expressions for further origins whose scripts may call the API.
   *
   * @default - none
   */
  readonly additionalCorsAllowedOrigins?: string[];

  /**
   * Whether to tell Argo CD and Flux never to delete the object. It is the cluster's own, and OpenShift refuses to delete it.
   *
   * @default true
   */
  readonly pruneGuard?: boolean;
}

/**
 * The settings that all of OpenShift's API servers share: the kind `APIServer`.
 *
 * The cluster has one from its installation on, named `cluster`. The construct updates that object, and states only what you set.
 *
 * @example
 * new openshift.ApiServer(chart, 'Api', { encryption: openshift.EncryptionType.AES_GCM });
 */
export class ApiServer extends Resource {
  constructor(scope: Construct, id: string, props: ApiServerProps = {}) {
    super(scope, id);
    const namedCertificates = props.servingCertificates?.map(({ secret, names }) => {
      if ((secret.namespace ?? CONFIG_NAMESPACE) !== CONFIG_NAMESPACE) {
        throw new Error(`${this.node.path}: the Secret ${secret.name} is in ${secret.namespace}, but the API server reads only those in ${CONFIG_NAMESPACE}`);
      }
      if (secret._object._construct) this.addDependency(secret._object._construct);
      return { names, servingCertificate: { name: secret.name } };
    });
    this._define({
      kind: API_SERVER,
      props,
      name: SINGLETON_NAME,
      body: () => l1Body(toJson_ApiServerProps, {
        spec: {
          audit: section({ profile: props.auditProfile, customRules: props.auditRules }),
          encryption: section({ type: props.encryption }),
          tlsSecurityProfile: props.tlsSecurityProfile?._props,
          servingCerts: section({ namedCertificates }),
          clientCa: props.clientCaConfigMap === undefined ? undefined : { name: props.clientCaConfigMap },
          additionalCorsAllowedOrigins: props.additionalCorsAllowedOrigins,
        },
      }),
    });
    guardAgainstPruning(this, props);
  }
}
