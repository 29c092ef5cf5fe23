// What an application master and JobHistory both answer with, below /mapreduce/jobs/ID.

export interface RestJob {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly state: string;
  /** Only from JobHistory. */
  readonly submitTime: number;
  readonly startTime: number;
  readonly finishTime: number;
  readonly mapsTotal: number;
  readonly reducesTotal: number;
  readonly uberized?: boolean;
  readonly diagnostics?: string;
}

export interface RestMaster {
  readonly startTime: number;
  readonly containerId: string;
  readonly nodeId: string;
  readonly nodeHttpAddress: string;
}

export interface RestTask {
  readonly id: string;
  readonly state: string;
  readonly startTime: number;
  readonly finishTime: number;
}

export interface RestAttempt extends RestTask {
  readonly elapsedTime: number;
  /** From 0 to 100. */
  readonly progress: number;
  readonly status?: string;
  readonly diagnostics?: string;
  readonly rack?: string;
  readonly nodeHttpAddress?: string;
  readonly assignedContainerId?: string;
  readonly shuffleFinishTime?: number;
  readonly mergeFinishTime?: number;
}

export interface RestCounterGroup<Field extends string> {
  readonly counterGroupName: string;
  readonly counter?: readonly ({ readonly name: string } & Readonly<Record<Field, number>>)[];
}

export interface RestProperty {
  readonly name: string;
  readonly value: string;
  readonly source?: readonly string[];
}
