import { realpathSync } from "node:fs";
import { Checkpoints } from "./checkpoints.ts";
import { Database } from "./database.ts";
import { EmptySources } from "./empty-sources.ts";
import { Fetches } from "./fetches.ts";
import { Holders } from "./holders.ts";
import { Journal } from "./journal.ts";
import { Landings } from "./landings.ts";
import { Leases } from "./leases.ts";
import { Pools } from "./pools.ts";
import { Ports } from "./ports.ts";
import { Provisioned } from "./provisioned.ts";
import { Records } from "./records.ts";
import { Saved } from "./saved.ts";
import { Scratch } from "./scratch.ts";
import { Snapshots } from "./snapshots.ts";
import { SourceSizes } from "./source-sizes.ts";

export class Registry extends Database {
  readonly holders = new Holders(`${realpathSync(this.path)}-holders`);
  readonly records = new Records(this);
  readonly emptySources = new EmptySources(this);
  readonly journal = new Journal(this);
  readonly landings = new Landings(this);
  readonly leases = new Leases(this, this.holders);
  readonly provisioned = new Provisioned(this);
  readonly sourceSizes = new SourceSizes(this);
  readonly ports = new Ports(this);
  readonly snapshots = new Snapshots(this);
  readonly checkpoints = new Checkpoints(this);
  readonly saved = new Saved(this);
  readonly scratch = new Scratch(this, this.holders);
  readonly pools = new Pools(this);
  readonly fetches = new Fetches(this);

  override close(): void {
    super.close();
    this.holders.close();
  }
}
