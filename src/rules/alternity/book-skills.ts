// The book's skills. A number is a price, T means trained only, and `any` is a specialty that the player names.

export const BOOK_SKILLS = {
  strength: [
    'Armor Operation 7: combat armor 3, powered armor 4T',
    'Athletics 3: climb 2, jump 1, throw 2, any 1',
    'Heavy Weapons 6: direct fire 4, indirect fire 4',
    'Melee Weapons 6: blade 3, bludgeon 3, powered 4',
    'Unarmed Attack 5: brawl 3, power martial arts 5T',
  ],
  dexterity: [
    'Acrobatics 7: daredevil 4, defensive martial arts 5T, dodge 4, fall 3, flight 2, zero-g training 2T, any 1T',
    'Manipulation 6: lockpick 4, pickpocket 4, prestidigitation 3',
    'Modern Ranged Weapons 6: pistol 4, rifle 4, SMG 4',
    'Primitive Ranged Weapons 7: bow 4, crossbow 3, flintlock 3, sling 4',
    'Stealth 7: hide 4, shadow 4, sneak 5',
    'Vehicle Operation 3: air vehicle 5T, land vehicle 3, space vehicle 5T, water vehicle 3',
  ],
  constitution: [
    'Movement 3: race 2T, swim 1T, trailblazing 3',
    'Stamina 3: endurance 4, resist pain 4T',
    'Survival 5: survival training 3',
  ],
  intelligence: [
    'Business 4: corporate 3, illicit business 3, small business 3',
    'Computer Science 7: hacking 5T, hardware 4, programming 4',
    'Demolitions 6: disarm 4, scratch-built 4T, set explosives 3',
    'Knowledge 3: computer operation 1T, deduce 2, first aid 2T, language 1T, any 1',
    'Law 5: court procedures 3, law enforcement 3, any 1T',
    'Life Science 7: biology 3, botany 3, genetics 3, xenology 4T, zoology 3',
    'Medical Science 7: forensics 3, medical knowledge 3, psychology 3, surgery 5T, treatment 4T, xenomedicine 3T',
    'Navigation 6: drivespace astrogation 4T, surface 3, system astrogation 3',
    'Physical Science 7: astronomy 3, chemistry 3, physics 3, planetology 3',
    'Security 5: protection protocols 3, security devices 3',
    'System Operation 4: communications 3, defenses 3, engineering 3, sensors 3, weapons 3',
    'Tactics 6: infantry 3, space 3, vehicle 3',
    'Technical Science 7: invention 4, juryrig 3, repair 3, technical knowledge 3',
  ],
  will: [
    'Administration 4: bureaucracy 3, management 3',
    'Animal Handling 3: animal riding 1, animal training 1',
    'Awareness 3: intuition 3, perception 2',
    'Creativity 4: any 1',
    'Investigate 7: interrogate 4, search 4, track 4',
    'Resolve 5: mental 3, physical 3',
    'Street Smart 5: criminal elements 3, street knowledge 3',
    'Teach 5: any 3T',
  ],
  personality: [
    'Culture 5: diplomacy 3, etiquette 2T, first encounter 3T',
    'Deception 5: bluff 3, bribe 3, gamble 3',
    'Entertainment 4: act 2, dance 2, musical instrument 2T, sing 2',
    'Interaction 3: bargain 3, charm 3, interview 3, intimidate 3, seduce 3, taunt 2',
    'Leadership 4: command 4, inspire 4T',
  ],
};

/** Other names for a broad skill or a specialty. A name that only reorders the words need not be listed. */
export const ALSO_CALLED: Record<string, string[]> = {
  'Melee Weapons': ['Melee Combat', 'Melee'],
  'Unarmed Attack': ['Unarmed'],
  'Heavy Weapons': ['Heavy'],
  'Modern Ranged Weapons': ['Modern Ranged', 'Ranged Weapons Modern', 'Modern'],
  'Primitive Ranged Weapons': ['Primitive Ranged', 'Primitive'],
  Stealth: ['Covert Ops'],
  bludgeon: ['blunt'],
  powered: ['powered weapon'],
  rifle: ['assault rifle', 'shotgun'],
  SMG: ['submachine gun'],
  shadow: ['shadowing'],
  flight: ['aerobatics'],
  forensics: ['forensic science'],
  'scratch-built': ['scratch-built explosives'],
  'law enforcement': ['law enforcement procedures'],
};

/** Skills from the fan revision that psibot folds into another skill. For example, shotgun is stored as rifle. */
export const MERGED_SKILLS = ['assault rifle', 'shotgun', 'Covert Ops', 'Stealth'];

/** In the fan revision, a target's ability resists these skills. A broad skill stands for its specialties too. */
export const RESISTED_BY = {
  intelligence: ['Deception'],
  will: ['Interaction', 'Entertainment', 'Leadership', 'Street Smart', 'interrogate', 'pickpocket', 'shadow'],
};
