import { parentPort, workerData } from "node:worker_threads";
import { type Job, runJob } from "@/lib/integrity/jobs";

parentPort?.on("message", (job: Job) => parentPort?.postMessage(runJob(workerData, job)));
