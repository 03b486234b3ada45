import { join } from 'node:path';
import { open } from './databases.js';

const CAST = {
  torg: (name) => [
    `/character sample name:${name}`,
    '/activate power:Awareness hold:true dice:19',
    '/activate power:Cloud Mind effect:5 dice:19',
    '/character adjust wounds:2 shock:3',
  ],
  alternity: (name) => [
    `/character sample name:${name}`,
    '/activate power:Contact dice:9',
    '/maintain floor:0',
    '/character adjust fatigue:1',
  ],
};

/** Milliseconds for `/time` over a year, with 100 worn characters who all have powers going. The first run is cold. */
export function timeAYear(folder, system) {
  const { db, play } = open(join(folder, `year-${system}.db`));
  play(`/game start system:${system}`);
  for (let index = 0; index < 100; index++) CAST[system](`Psychic ${index}`).forEach(play);
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    play('/time for:365d powers:keep');
    const elapsed = performance.now() - start;
    play('/undo');
    return elapsed;
  });
  db.close();
  return times;
}
