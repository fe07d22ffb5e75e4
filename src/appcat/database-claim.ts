import { Construct } from 'constructs';
import { Claim } from './claim';
import { UserSecretLayout } from './credentials';
import { DatabaseUser, DatabaseUserOptions } from './database-user';
import { VshnPostgreSqlSpecParametersServiceAccess } from '../../imports/vshn.appcat.vshn.io';
import { BindingConsumer, BindingSource, IBindable } from '../core/binding';

/** The base of the claims that have users: PostgreSQL and MariaDB. */
export abstract class DatabaseClaim extends Claim {
  private readonly users: DatabaseUser[] = [];

  protected constructor(scope: Construct, id: string) {
    super(scope, id);
  }

  /** The superuser, for a ServiceBinding that really needs it. An application should get a user of its own. */
  public get superuser(): IBindable {
    return { bindTo: consumer => this._bindConnectionSecret(consumer) };
  }

  /** Adds an account with a database and a Secret of its own. */
  public abstract addUser(name: string, options?: DatabaseUserOptions): DatabaseUser;

  /** Always throws, because the claim's own Secret holds the superuser. Bind `addUser(...)` or `superuser`. */
  public bindTo(_consumer: BindingConsumer): BindingSource {
    throw new Error(`${this.node.path}: binding the claim itself would hand the workload the database superuser; bind the result of addUser("name"), or the claim's "superuser" if that is what you want`);
  }

  /** @internal */
  protected _addUser(name: string, options: DatabaseUserOptions, layout: UserSecretLayout): DatabaseUser {
    if (name === '') throw new Error(`${this.node.path}: a user needs a name`);
    const user = DatabaseUser._create(this, name, options, layout);
    this.users.push(user);
    return user;
  }

  /** @internal */
  protected _access(): VshnPostgreSqlSpecParametersServiceAccess[] | undefined {
    return this.users.length > 0 ? this.users.map(user => user._toAccess()) : undefined;
  }

  /**
   * The given namespaces, followed by those of users who live elsewhere.
   *
   * @internal
   */
  protected _allowedNamespaces(given: string[] | undefined): string[] | undefined {
    const guests = this.users.flatMap(user => user._guestNamespace ?? []).filter(namespace => !given?.includes(namespace));
    return guests.length > 0 ? [...given ?? [], ...new Set(guests)] : given;
  }
}
