# What the booth adds in a demo or a rehearsal. It is for developers, and so only in English.

switches: Demo switches
whereToCompute: Where to compute
places:
  auto: Decide by this device's speed
  never: On this device
  always: Split across the exp-servers
kernel: Kernel

work: Where the work ran
powers: Exponentiations
where: Where
place: "{outsourced, plural, =0 {All on this device} other {{outsourced} split across {servers} exp-servers, and checked here}}"
why: Why
predictedHere: "{ms, number} ms predicted here"
predictedWithServers: "{ms, number} ms with the servers"
noServers: The election has no exp-servers
workers: Kernel workers
preparing: Preparing
sealing: Sealing
duration: "{ms, number} ms"
someServer: An exp-server
