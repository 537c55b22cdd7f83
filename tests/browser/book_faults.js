// Uses everything that a recorded lab offers, from each start, and lists what is dead or untrue.
(lab) => {
  const faults = [];
  const { link } = lab;
  const { setup } = link.recording;
  const fire = (node, type) => node.dispatchEvent(new Event(type, { bubbles: true }));
  const key = (node, name) => node.dispatchEvent(new KeyboardEvent("keydown", { key: name, bubbles: true }));
  const inputOf = ({ name }) => lab.querySelector(`.svmviz-control-${name} :is(input, select)`);
  const read = (input) => (input.type === "checkbox" ? +input.checked : (input.selectedIndex ?? +input.value));
  const agree = (where) => {
    for (const control of setup.controls.filter(inputOf)) {
      if (Math.abs(read(inputOf(control)) - link.frame.at[control.name][0]) > 1e-6)
        faults.push(`${where}: ${control.name} disagrees with the picture`);
    }
    if (link.frame.failed && /cannot be drawn/.test(link.frame.sentence)) faults.push(link.frame.sentence);
  };
  const turn = (input, setting) => {
    if (input.type === "checkbox") return input.click();
    if (input.type === "range") input.value = read(input) > 0.5 ? 0 : 1;
    else input.selectedIndex = setting;
    fire(input, input.type === "range" ? "input" : "change");
  };
  const tryAll = (where, begin, alone) => {
    const works = (name, move) => {
      begin();
      const before = link.scene.id;
      move();
      if (link.scene.id === before) faults.push(`${where}: ${name} is dead`);
      if (alone && link.alsoMoved.length) faults.push(`${where}: ${name} moves ${link.alsoMoved}`);
      agree(`${where}, ${name}`);
    };
    for (const control of setup.controls.filter(inputOf)) {
      const input = inputOf(control);
      works(control.name, () => turn(input, (input.selectedIndex + 1) % control.options.length));
    }
    begin();
    for (const handle of lab.querySelectorAll(".svmviz-handle")) {
      const main = handle === lab.querySelector(".svmviz-handle");
      works(handle.label, () => {
        const before = link.scene.id;
        handle.focus({ preventScroll: true });
        for (const arrow of ["Right", "Left", "Up", "Down"]) if (link.scene.id === before) key(handle, `Arrow${arrow}`);
        if (!main) link.alsoMoved = [];
      });
    }
  };
  for (const name of ["", ...setup.presets]) {
    const select = lab.querySelector("[data-action=preset]");
    tryAll(name || "opening", () => {
      if (!name) return lab.querySelector("[data-action=reset]").click();
      select.selectedIndex = setup.presets.indexOf(name) + 1;
      fire(select, "change");
    }, true);
  }
  for (let step = 1; step <= setup.steps; step++) {
    const begin = () => lab.tour.go(step, { animate: false });
    begin();
    if (!lab.querySelector(".svmviz-said")?.textContent) faults.push(`step ${step} says nothing`);
    agree(`step ${step}`);
    tryAll(`step ${step}`, begin, false);
  }
  lab.querySelector("[data-action=reset]").click();
  return faults;
};
