/** A character as the AAA builder saves one. */
export const BUILT = {
  bio: { name: 'Oda “/forget-me”', age: '31' },
  abilities: { STR: 9, DEX: 11, CON: 10, INT: 12, WIL: 11, PER: 10 },
  advancementAbilities: { WIL: 1 },
  faction: 'borealis',
  species: 'human',
  profession: 'tech-op',
  earnedAP: 20,
  computed: { effectiveAP: 100, availableAP: -4 },
  skills: {
    Atletismo: { ranks: 2, isBroad: true },
    shotgun: { ranks: 4 },
    Rifle: { ranks: 2 },
    swim: { ranks: 1 },
    'mind-blast': { ranks: 2 },
    basketry: { ranks: 3 },
  },
  weapons: 'KATANA, Nail Gun / Pistol',
  armor: 'Plate (d4+2 LI, d4 En)',
};
