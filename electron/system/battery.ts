import { powerMonitor } from 'electron';
import type { EngineSupervisor } from '../engine/supervisor.ts';

/** Electron has events for the power supply on macOS and Windows only, so it is also looked at as work goes on. */
export function reportBattery(engine: EngineSupervisor): void {
  let reported = false;

  function report(): void {
    const onBattery = powerMonitor.isOnBatteryPower();
    if (onBattery === reported) return;
    reported = onBattery;
    engine
      .services()
      .then((services) => services.setOnBattery(onBattery))
      .catch(() => {});
  }

  powerMonitor.on('on-battery', report).on('on-ac', report);
  engine.on('status', report).on('state', () => {
    // A new engine assumes mains power.
    reported = false;
  });
  report();
}
