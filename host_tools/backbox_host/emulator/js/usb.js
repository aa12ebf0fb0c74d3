const { USBCDC } = require('./library')('usb/cdc');

// The host's end of the USB serial port. A read with nothing to deliver is left waiting, as on a real bus.
module.exports = class UsbHost {
  constructor(controller, received) {
    Object.assign(this, { controller, cdc: new USBCDC(controller), toChip: [], wanted: 0, isReading: true });
    this.cdc.onSerialData = received;
    controller.onEndpointRead = (endpoint, size) => {
      if (endpoint !== this.cdc.outEndpoint) return;
      this.wanted = size;
      this.send([]);
    };
    const acknowledge = controller.indicateBufferReady.bind(controller);
    controller.indicateBufferReady = (endpoint, out) => {
      if (this.isReading || out || !endpoint) acknowledge(endpoint, out);
    };
  }

  send(bytes) {
    for (const byte of bytes) this.toChip.push(byte);
    if (!this.wanted || !this.toChip.length) return;
    this.controller.endpointReadDone(this.cdc.outEndpoint, Uint8Array.from(this.toChip.splice(0, this.wanted)));
    this.wanted = 0;
  }
};
