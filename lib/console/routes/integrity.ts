import type { Endpoints, Pages } from "../context";

export const pages = {} satisfies Pages;

export const endpoints = {} satisfies Endpoints;
