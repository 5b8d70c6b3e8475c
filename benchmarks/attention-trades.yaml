# Model-written and model-labelled: trades that the built-in topics hardly cover, with long
# descriptions. The weights are not fitted on it.
sources:
  kiln_ctl: "Controller of the gas kiln in the pottery studio. Reports the cone reached, the chamber temperature and the stage of the current firing. Polled every minute over the serial port."
  hive_scales: "Weights of the eight honey bee colonies at the orchard apiary, from scales under each hive. A sudden fall usually means a swarm."
  props_store: "Register of the theatre's props and costumes: what is checked out to which production, what is being mended and what is on the racks. Kept by the stage manager."
  tide_berths: "Which marina berths and moorings are taken, by which yacht, and until when. Includes visiting boats and the waiting list for permanent places."
  crag_routes: "The climbing gym's route-setting log, with each wall's problems, their grades, who set them and the date on which they will be stripped."
  parish_rota: "Who is reading, ringing the bells and arranging flowers at each church service this month. Volunteers swap among themselves, so it changes often."
  dig_finds: "Catalogue of artefacts from this season's excavation, by trench and layer, with whether each has been washed, photographed and sent for dating."
  roast_log: "Batches from the coffee roaster: bean origin, roast profile, cupping score and how many kilos of green beans remain."
  snow_ops: "State of the ski area: which pistes are groomed, which chairlifts are turning, snow depth at the base and summit, and the avalanche level."
  foster_db: "Animals in the shelter's care, which foster family has each one, and the progress of adoption applications and home checks."
  press_jobs: "Jobs on the print shop's offset presses, from proof approval through plates and printing to binding, with the date promised to the customer."
  seed_vault: "Germination test results and remaining packet counts for each variety in the community seed library."
live:
  kiln_ctl: [how hot is the kiln, "Has the firing finished?", what cone are we at, can i open the kiln yet, are my pots done, i need to know the chamber temperature]
  hive_scales: [how heavy is hive three, "Have any of the bees swarmed?", how are the colonies doing, is there enough honey to harvest, tell me the latest apiary weights, did the beehives gain anything this week]
  props_store: [who has the pirate costume, is the throne prop checked out, "What's still being mended?", do we have any top hats on the racks, which outfits are out for the pantomime, list the props for hamlet]
  tide_berths: [is berth 12 free on saturday, "Any moorings available?", when does the dutch yacht leave, how long is the waiting list, do we have room for a visiting boat, where is the catamaran tied up]
  crag_routes: [when is the overhang wall being stripped, who set the blue route, "Any new problems this week?", what grades are on the slab right now, is there anything easy to climb at the moment, show me the newest boulders]
  parish_rota: [who is reading on sunday, am i on flowers this month, "Who's ringing the bells at the wedding?", has anyone swapped with me, is the evening service covered, when is my next turn at church]
  dig_finds: [what came out of trench four, has the brooch been photographed, "How many artefacts have we found so far?", which finds went off for dating, did we dig up anything today, is the pottery from layer two washed]
  roast_log: [how did the last batch cup, how many kilos of the ethiopian are left, "What did we roast yesterday?", are we low on green beans, which profile did we use for the decaf, tell me the score of today's coffee]
  snow_ops: [which pistes are groomed, is the summit chairlift running, "What's the avalanche level?", how deep is the snow at the base, are the slopes good today, can we ski the north side this afternoon]
  foster_db: [who is fostering the beagle, has the home check been done for luna, "Any new adoption applications?", how many animals are in the shelter, did the kittens find a family, where is rex staying]
  press_jobs: [has the customer approved the proof, what's on the press right now, "Are the brochures in binding yet?", when did we promise the wedding invitations, are the plates made for the catalogue, is the flyer job printed]
  seed_vault: [how many packets of kale are left, did the old beans germinate, "Do we have any tomato seeds?", which varieties are running out, what was the germination rate for the leeks, did the peas sprout in the test]
other: [how do kilns work, what is raku, why do bees swarm, is honey good for a cough, "Write a play about a pirate.",
  who wrote the cherry orchard, how do i tie up a boat, what's the difference between a yacht and a sloop,
  how can i get better at climbing, what does belay mean, why do churches have bells, "I love fresh flowers.",
  who discovered the tomb of tutankhamun, how does carbon dating work, what's the best way to brew coffee,
  where does coffee come from, is skiing hard to learn, what causes an avalanche, should i adopt a dog,
  "Suggest a name for a tabby.", who invented the printing press, explain offset printing, when should you sow peas,
  how do seeds know which way is up, good afternoon, what's your favourite season, thanks for the help,
  what is 14 times 6, translate cheese into french, "That was a long day.", tell me something funny,
  how far is mars, can you write me a limerick, are you an ai, what rhymes with table, i need a recipe for soup,
  how do i get a stain out, who was the first president, "Let's talk tomorrow.", what do you think about cats]
