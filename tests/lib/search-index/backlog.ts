/** More events than one step of the index reads. */
export function addBacklog(home, tasks = 8) {
  home.batch(() => {
    for (let n = 0; n < tasks; n++) {
      home.ask(`backlog ${n}`).run(`echo ${n}`).event("tool.progressed", {}, 1500).answer(`done ${n}`);
    }
  });
  return home;
}
